"""The chart parser: from rules to tables, through the kernels, to trees."""
