errors: [No devices found]
