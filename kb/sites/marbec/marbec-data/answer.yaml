area: storage
related: [transfer-files, link-shared-folder, where-to-store, account-request]
keywords: [Marbec-DATA, /marbec-data]
