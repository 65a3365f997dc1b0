area: software
related: [no-internet, transfer-files, free-disk-space, secrets-and-privacy]
errors:
  - "HTTPSConnectionPool(host='huggingface.co', port=443): Max retries exceeded"
  - "We couldn't connect to 'https://huggingface.co'"
  - LocalEntryNotFoundError
  - outgoing traffic has been disabled
  - OfflineModeIsEnabled
  - "HTTPSConnectionPool(host='huggingface.co'"
  - "couldn't find it in the cached files"
keywords: [Hugging Face, huggingface-cli, hf download, HF_HOME, HF_HUB_CACHE, HF_HUB_OFFLINE, TRANSFORMERS_OFFLINE, from_pretrained, transformers, torch.hub, TORCH_HOME, EasyOCR]
