# IPython runs this in the learner's namespace, as a lesson's kernel starts.
import os

import confmat_lib as cl
from confmat_lib import explore, practice  # noqa: F401

cl.set_language(os.environ.get("CONFMAT_LESSON_LANGUAGE", "en"))
del os
