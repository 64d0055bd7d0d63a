// The row of tabs that picks a view.

import { button, byId } from "../../crates/analysis/src/report/page/dom.js";
import { VIEWS } from "./state.js";

/** @typedef {typeof VIEWS[number]} Name */

export class Tabs {
  /** @param {(view: Name) => void} choose */
  constructor(choose) {
    this.tabs = VIEWS.map((view, place) => {
      const label = view[0].toUpperCase() + view.slice(1);
      const tab = button({ id: `tab-${view}`, role: "tab", "aria-controls": "view" }, label, ({ detail: clicks }) => {
        choose(view);
        // After a click the arrow keys are the view's, and not the tabs'.
        if (clicks > 0) byId("views").focus({ preventScroll: true });
      });
      tab.addEventListener("keydown", ({ key }) => {
        const next = { ArrowLeft: place - 1, ArrowRight: (place + 1) % VIEWS.length, Home: 0, End: -1 }[key];
        const target = next === undefined ? undefined : this.tabs.at(next);
        target?.focus();
        target?.click();
      });
      return tab;
    });
    byId("tabs").append(...this.tabs);
  }

  /** @param {Name} view */
  select(view) {
    for (const tab of this.tabs) {
      const isSelected = tab.id === `tab-${view}`;
      tab.ariaSelected = `${isSelected}`;
      tab.tabIndex = isSelected ? 0 : -1;
    }
    byId("view").setAttribute("aria-labelledby", `tab-${view}`);
  }
}
