area: apps
related: [modules, submit-job, contact-support, install-software]
errors:
  - License checkout failed
  - License Manager Error
  - Licensed number of users already reached
  - Cannot connect to license server system
  - FlexNet Licensing error
  - No such feature exists
keywords: [MATLAB, matlab -batch, parpool, ANSYS, Abaqus, COMSOL, Gaussian, VASP, Stata, Gurobi, FlexLM, FlexNet, lmstat, LM_LICENSE_FILE, MLM_LICENSE_FILE]
