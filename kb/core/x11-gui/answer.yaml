area: access
related: [interactive-job, open-ondemand, r-save-results, port-forwarding]
errors:
  - cannot open display
  - Can't open display
  - could not connect to display
  - no display name and no $DISPLAY environment variable
  - X11 forwarding request failed
  - X11 connection rejected because of wrong authentication
  - cannot setup x11 forwarding
  - X11 forwarding not available
keywords: [X11, DISPLAY, ssh -X, ssh -Y, --x11, XQuartz, Xming, VcXsrv, xauth, .Xauthority, xvfb-run, xcb, VNC]
