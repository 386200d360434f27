# conda env create -f environment.yml && conda activate tabletop-odds && make
name: tabletop-odds
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - beautifulsoup4>=4.13
  - click>=8.1
  - filelock>=3.13
  - hypothesis
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1
  - joblib>=1.5
  - jupyterlab>=4.2
  - lazy-loader>=0.4
  - markdown-it-py>=3
  - matplotlib-base>=3.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - numba>=0.66,<0.69
  - numpy>=2
  - defusedxml>=0.7
  - openpyxl>=3.1
  - pandas>=2.2
  - papermill>=2.6
  - pip
  - psutil>=5.9
  - pydantic>=2.8,<3
  - pytest
  - pyyaml>=6
  - scipy>=1.13
  - statsmodels>=0.14.4
  - tqdm>=4.66
  - pip:
      - --editable .[book,dev,lab]
