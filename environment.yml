# The same ranges as pyproject.toml; tests/test_packaging.py keeps the two in step.
name: confmat
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - chardet>=7.4.1
  - ipython>=8.20
  - ipywidgets>=8.1.2
  - jinja2>=3.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.10.7
  - numpy>=1.26
  - openpyxl>=3.1
  - pandas>=2.2.1
  - pillow>=10.1
  - scikit-learn>=1.4
  - scipy>=1.12
  - seaborn-base>=0.13.2
  - wcwidth>=0.2.13
  # For the tests
  - babel>=2.14
  - hypothesis>=6.100
  - nbval>=0.11
  - polars>=1.0
  - pytest>=8.0
  - pytest-xdist>=3.5
  - pyyaml>=6.0.1
  # The workbook itself, from this folder. It brings jupyterlab-deck, for slides, from PyPI.
  - pip
  - pip:
      - --editable .
