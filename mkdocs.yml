site_name: rigidcat
site_description: Learn categorial grammars from strings and PCFGs from treebanks
use_directory_urls: false # So that the built site also opens from a folder.

theme:
  name: material
  font: false
  features: [navigation.footer, navigation.sections, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
      toggle: { icon: material/weather-night, name: Dark colours }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
      toggle: { icon: material/weather-sunny, name: Light colours }

extra_css: [style.css]

validation:
  omitted_files: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - tables
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            filters: ["!^_"]
            group_by_category: false
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false

nav:
  - Start: index.md
  - Tutorials:
      - A language from two strings: tutorials/two-letters.md
      - A treebank to a scored parser: tutorials/parser.md
      - A lexicon from structures: tutorials/structures.md
      - Save, resume and branch: tutorials/saving.md
      - Pictures and notebooks: tutorials/pictures.md
      - Coming from NLTK: tutorials/nltk.md
      - The course's commands: tutorials/course.md
  - Theory:
      - Grammars as graphs: theory/graphs.md
      - The learner's stages: theory/learner.md
      - The exact loop test: theory/loop.md
      - Corrections to the paper: theory/corrections.md
      - Learning by unification: theory/unification.md
      - Parsing, training and scoring: theory/parsing.md
  - Reference:
      - Commands: reference/commands.md
      - File formats: reference/formats.md
      - Limits: reference/limits.md
      - Benchmarks: reference/benchmarks.md
      - Architecture: reference/architecture.md
  - API:
      - rigidcat: api/rigidcat.md
      - categorial: api/categorial.md
      - twoletter: api/twoletter.md
      - unification: api/unification.md
      - treebank: api/treebank.md
      - pcfg: api/pcfg.md
      - draw: api/draw.md
      - interop: api/interop.md
