/* The search box. The words of the page's language are loaded when it is first used. */
/* global hpchelpRanker */
(function () {
    "use strict";

    const FORMAT = 1;
    const form = /** @type {HTMLFormElement} */ (document.querySelector(".search"));
    const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
    const panel = /** @type {HTMLElement} */ (form.querySelector(".results"));
    const [status, list] = panel.children;
    const { home = "", found = "", none = "", failed = "" } = form.dataset;

    /** @typedef {((question: string) => Answer[]) | null} Ranker null if it could not be loaded */
    /** @type {Promise<Ranker> | null} */
    let loading = null;

    /** @returns {Promise<Ranker>} the same one each time, unless it failed */
    function load() {
        loading = loading || new Promise((resolve) => {
            const script = document.createElement("script");
            script.src = `${home}words.js`;
            script.setAttribute("charset", "utf-8");
            script.onload = () => {
                /** @type {Words | undefined} */
                const data = Reflect.get(window, "hpchelpWords");
                resolve(data && data.format === FORMAT ? hpchelpRanker(data) : null);
            };
            script.onerror = () => {
                loading = null;
                resolve(null);
            };
            document.head.append(script);
        });
        return loading;
    }

    /**
     * @param {Answer} answer
     * @returns {HTMLElement} its line in the results
     */
    function itemOf(answer) {
        const [item, link, title, summary] =
            ["li", "a", "strong", "span"].map((tag) => document.createElement(tag));
        link.setAttribute("href", new URL(answer.href, new URL(home || ".", location.href)).href);
        title.textContent = answer.title;
        summary.textContent = answer.summary;
        link.append(title, summary);
        item.append(link);
        return item;
    }

    /** @returns {Promise<void>} once the results for what is in the box are shown */
    async function update() {
        const rank = await load();
        const answers = rank ? rank(input.value) : [];
        const outcome = answers.length ? found : none;
        panel.hidden = !input.value.trim();
        status.textContent = rank ? outcome : failed;
        list.textContent = "";
        list.append(...answers.map(itemOf));
    }

    input.addEventListener("focus", update);
    input.addEventListener("input", update);
    form.addEventListener("submit", (event) => {
        event.preventDefault();
        update().then(() => {
            const first = list.querySelector("a");
            if (first) {
                first.focus();
            }
        });
    });
    form.addEventListener("keydown", (event) => {
        // While Japanese is being composed, these keys choose among its spellings.
        if (event.isComposing) {
            return;
        }
        if (event.key === "Escape") {
            panel.hidden = true;
        } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
            /** @type {HTMLElement[]} */
            const stops = [input, ...list.querySelectorAll("a")];
            const at = stops.findIndex((stop) => stop === document.activeElement);
            stops[(at + (event.key === "ArrowDown" ? 1 : stops.length - 1)) % stops.length].focus();
            event.preventDefault();
        }
    });
    document.addEventListener("click", (event) => {
        if (!event.composedPath().includes(form)) {
            panel.hidden = true;
        }
    });
    document.addEventListener("keydown", (event) => {
        if (event.key === "/" && event.target !== input && !event.ctrlKey && !event.metaKey) {
            input.focus();
            event.preventDefault();
        }
    });

    input.value = new URLSearchParams(location.search).get("q") || input.value;
    if (input.value) {
        update();
    }
})();
