"""What makes the other packages fast.

| Modules | Job |
|---|---|
| `jit`, with `signatures`, `cache`, `machine_code`, `memory` and `interrupts` | Kernels |
| `parallel`, `workers` | Work on several processes |
| `ranking`, `strings` | Listing what a grammar derives, lazily |
| `lazy`, `collector`, `frozen` | Starting fast, and building values |
"""
