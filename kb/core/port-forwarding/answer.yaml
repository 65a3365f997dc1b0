area: access
related: [jupyter, interactive-job, ssh-compute-node, connect-ssh]
errors:
  - "open failed: connect failed"
  - "open failed: administratively prohibited"
  - Could not request local forwarding
  - cannot listen to port
  - Bad local forwarding specification
  - TensorBoard could not bind to port
  - Serving TensorBoard on localhost
keywords: [ssh -L, LocalForward, TensorBoard, localhost, --bind_all, MLflow, Streamlit, Gradio]
