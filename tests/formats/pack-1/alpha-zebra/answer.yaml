aliases: [zebra]
related: [scratch]
errors: [zebra room is closed]
