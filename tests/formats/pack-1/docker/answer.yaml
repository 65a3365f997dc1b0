mode: hide
