/* A language-neutral page goes on to the first of the browser's languages that it has, else to its
 * own, which is the site's. */
(function () {
    "use strict";

    const links = Array.from(document.querySelectorAll("a"));
    const wishes = [...navigator.languages, navigator.language, document.documentElement.lang];
    const link = wishes
        .map((wish) => links.find((a) => a.hreflang === wish.toLowerCase().split("-")[0]))
        .find(Boolean);
    if (link) {
        const target = new URL(link.href);
        target.search = location.search;
        target.hash = target.hash || location.hash;
        location.replace(target.href);
    }
})();
