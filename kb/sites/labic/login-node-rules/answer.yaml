mode: replace
keywords: [bastion]
