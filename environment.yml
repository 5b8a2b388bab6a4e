# The same ranges as pyproject.toml; tests/test_packaging.py keeps the two in step.
name: confmat
channels:
  - conda-forge
dependencies:
  - python=3.14  # conda-forge has no pandas for 3.15 yet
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
  # The workbook itself, from this folder. PyPI supplies cchardet, python-calamine and the test tools.
  - pip
  - pip:
      - --editable .[test]
