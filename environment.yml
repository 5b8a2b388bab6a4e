# The same ranges as pyproject.toml; tests/test_packaging.py keeps the two in step.
name: confmat
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - anywidget>=0.9.21
  - beautifulsoup4>=4.13.5
  - ipython>=7.34
  - ipywidgets>=7.7.1
  - jinja2>=3.1.6
  - jupyterlab>=4.2
  - matplotlib-base>=3.10
  - numpy>=2.1.3
  - openpyxl>=3.1.5
  - pandas>=2.2.3
  - pillow>=11.3
  - pyarrow>=18.1
  - scikit-learn>=1.6.1
  - scipy>=1.16.3
  - seaborn-base>=0.13.2
  - wcwidth>=0.2.13
  # For the tests
  - babel>=2.19
  - hypothesis>=6.179
  - nbval>=0.11
  - polars>=1.35.2
  - pytest>=9.2
  - pytest-xdist>=3.9
  - pyyaml>=6.0.3
  # The workbook itself, from this folder. It brings cchardet and python-calamine from PyPI.
  - pip
  - pip:
      - --editable .
