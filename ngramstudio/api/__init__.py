"""One module for each feature, which the window, the commands and scripts all call.

Functions that take a `Study` say how a result follows from the user's work; panels use them.
Those that take any source are what `import ngramstudio` offers; commands use them.
"""
