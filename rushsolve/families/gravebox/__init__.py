from rushsolve.families.family import Family
from rushsolve.families.gravebox.formats import FORMATS
from rushsolve.families.gravebox.problem import BoxProblem
from rushsolve.families.gravebox.scenes import scenes
from rushsolve.families.gravebox.writing import WRITERS, write_line

FAMILY = Family("gravebox", BoxProblem, FORMATS, write_line, WRITERS, scenes)
