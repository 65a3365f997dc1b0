/* Dark mode, copy buttons, and the choice of cluster or scheduler. It runs before the page is
 * drawn, so that the saved theme does not flash. */
(function () {
    "use strict";

    const COPIED_MS = 1500;
    const root = document.documentElement;

    /**
     * @param {string} key
     * @returns {string | null} what was saved; null too where the browser allows no storage
     */
    function recall(key) {
        try {
            return localStorage.getItem(`hpchelp.${key}`);
        } catch (refusal) {
            return null;
        }
    }

    /**
     * @param {string} key
     * @param {string} value
     * @returns {void}
     */
    function remember(key, value) {
        try {
            localStorage.setItem(`hpchelp.${key}`, value);
        } catch (refusal) {
            // The choice then lasts for this page only.
        }
    }

    /** @returns {void} */
    function offerThemes() {
        const button = /** @type {HTMLElement} */ (document.querySelector(".theme"));
        const system = matchMedia("(prefers-color-scheme: dark)");
        const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
        button.setAttribute("aria-pressed", String(isDark()));
        button.addEventListener("click", () => {
            // Choosing the system's theme goes back to following the system.
            const wantsDark = !isDark();
            const theme = wantsDark ? "dark" : "light";
            root.dataset.theme = wantsDark === system.matches ? "" : theme;
            remember("theme", root.dataset.theme);
            button.setAttribute("aria-pressed", String(wantsDark));
        });
    }

    /**
     * @param {Element} code
     * @returns {Promise<boolean>} whether it was copied; if not, it is left selected
     */
    async function copy(code) {
        try {
            await navigator.clipboard.writeText(code.textContent || "");
            return true;
        } catch (refusal) {
            // A site on plain http, or inside a frame, has no such clipboard.
            const selection = /** @type {Selection} */ (getSelection());
            selection.selectAllChildren(code);
            const isCopied = document.execCommand("copy");
            if (isCopied) {
                selection.removeAllRanges();
            }
            return isCopied;
        }
    }

    /** @returns {void} */
    function offerCopying() {
        const { copy: idle = "", copied = "" } = document.body.dataset;
        for (const block of document.querySelectorAll("pre:not(.output)")) {
            const frame = document.createElement("div");
            const button = document.createElement("button");
            frame.className = "copyable";
            button.className = "copy";
            button.type = "button";
            button.textContent = idle;
            button.setAttribute("aria-live", "polite");
            button.addEventListener("click", async () => {
                if (await copy(block)) {
                    button.textContent = copied;
                    setTimeout(() => (button.textContent = idle), COPIED_MS);
                }
            });
            block.replaceWith(frame);
            frame.append(block, button);
        }
    }

    /** @returns {void} */
    function offerAudiences() {
        /** @type {HTMLButtonElement[]} */
        const buttons = Array.from(document.querySelectorAll(".audiences button"));
        /** @type {NodeListOf<HTMLElement>} */
        const variants = document.querySelectorAll(".variant");
        /** @type {(chosen: HTMLButtonElement) => void} */
        const show = (chosen) => {
            for (const button of buttons) {
                button.setAttribute("aria-pressed", String(button === chosen));
            }
            for (const variant of variants) {
                const audiences = (variant.dataset.for || "").split(" ");
                variant.hidden = chosen.value !== "" && !audiences.includes(chosen.value);
            }
        };
        for (const button of buttons) {
            button.addEventListener("click", () => {
                remember("audience", button.textContent || "");
                show(button);
            });
        }
        if (buttons.length) {
            show(buttons.find((button) => button.textContent === recall("audience")) || buttons[0]);
        }
    }

    root.classList.add("scripted");
    root.dataset.theme = recall("theme") || "";
    document.addEventListener("DOMContentLoaded", () => {
        offerThemes();
        offerCopying();
        offerAudiences();
    });
})();
