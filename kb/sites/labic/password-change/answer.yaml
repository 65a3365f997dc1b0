keywords: [Kerberos]
