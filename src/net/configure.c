#include "net/net.h"

#include <stdlib.h>

void net_configure(CURL *curl)
{
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "hpchelp/" HPCHELP_VERSION);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    /* libcurl reads the proxy variables itself, but not these. */
    const char *bundle = getenv("CURL_CA_BUNDLE");
    bundle = str_empty(bundle) ? getenv("SSL_CERT_FILE") : bundle;
    if (!str_empty(bundle))
        curl_easy_setopt(curl, CURLOPT_CAINFO, bundle);
    if (!str_empty(getenv("SSL_CERT_DIR")))
        curl_easy_setopt(curl, CURLOPT_CAPATH, getenv("SSL_CERT_DIR"));
}
