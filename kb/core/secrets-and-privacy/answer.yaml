area: access
related: [share-files, job-environment, password-change, contact-support]
keywords: [HF_TOKEN, WANDB_API_KEY, OPENAI_API_KEY, .env, .netrc, .bash_history, GDPR, LGPD]
