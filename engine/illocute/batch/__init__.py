"""Work on many lines, on any executor. The output is the same however the work is split."""

from illocute.batch.answering import Task, answer_lines
from illocute.batch.compiling import Report, compile_lines
from illocute.batch.recipe import Recipe

__all__ = ["Recipe", "Report", "Task", "answer_lines", "compile_lines"]
