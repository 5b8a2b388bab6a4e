# IPython runs this in the learner's namespace, as a lesson's kernel starts.
import os

from IPython import get_ipython

import confmat_lib as cl
from confmat_lib import explore, practice  # noqa: F401

cl.set_language(os.environ.get("CONFMAT_LESSON_LANGUAGE", "en"))
# The default is screens long for an error in scikit-learn, and Pygments 3 garbles its colours.
get_ipython().InteractiveTB.set_mode("Plain")
del os, get_ipython
