area: resources
related: [request-gpu, labic-debug, gpu-availability, time-limit]
keywords: [l40s, gpu06, gpu11-r770, gpu11, r770]
