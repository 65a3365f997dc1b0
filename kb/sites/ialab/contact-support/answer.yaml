keywords: [CENIA]
