//! The HTML reports in a real browser: `cargo test --workspace browser -- --ignored`.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::chromium::Chromium;
use crate::support::Sandbox;

/// The tiles as they lie on the stage, row by row.
const TILES: &str = "[...document.querySelectorAll('.stage .tile')]
    .sort((left, right) => left.dataset.cell - right.dataset.cell)
    .map(tile => tile.textContent).join('')";

fn open(line: &str, input: &str, width: u32) -> Chromium {
    let sandbox = Sandbox::new();
    let done = sandbox.run(&format!("{line} --report page.html"), input);
    assert_eq!(done.code, 0, "{done:?}");
    Chromium::open(&sandbox.path("page.html"), width)
}

fn tab_to(page: &mut Chromium, selector: &str) {
    let is_reached = (0..40).any(|_| {
        page.press("Tab");
        page.evaluate(&format!("document.activeElement.matches('{selector}')")) == true
    });
    assert!(is_reached, "Tab never reaches {selector}");
}

fn caption(page: &mut Chromium, section: &str) -> Value {
    page.evaluate(&format!("document.querySelector('{section} output').textContent"))
}

/// How many nodes are visible in OPEN, in CLOSED and in the tree.
fn visible_nodes(page: &mut Chromium) -> Value {
    page.evaluate(
        "['#open li', '#closed li', '#search .card'].map(selector =>
            [...document.querySelectorAll(selector)]
                .filter(node => node.getBoundingClientRect().width > 0).length)",
    )
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_drives_the_report_in_a_browser() {
    let page = &mut open("solve 283164705 --goal spiral -a astar --heuristic misplaced", "", 1200);
    tab_to(page, "#solution [value=play]");
    page.press("ArrowRight");
    assert_eq!(caption(page, "#solution"), "Move 1 of 5: U");
    assert_eq!(page.evaluate(TILES), "28314765");
    page.press("End");
    assert_eq!(page.evaluate(TILES), "12384765");
    page.press("Home");
    assert_eq!(page.evaluate(TILES), "28316475");

    page.press(" ");
    page.evaluate(
        "new Promise(done => setInterval(() =>
            document.querySelector('[value=play]').textContent == 'Play' && done(), 50))",
    );
    assert_eq!(caption(page, "#solution"), "Move 5 of 5: R");

    tab_to(page, "#search [value=next]");
    assert_eq!(visible_nodes(page), json!([1, 0, 1]));
    page.press("Enter");
    assert_eq!(visible_nodes(page), json!([3, 1, 4]));
    page.press("End");
    assert_eq!(visible_nodes(page), json!([8, 6, 14]));
    page.press("ArrowLeft");
    assert!(caption(page, "#search").as_str().unwrap().starts_with("Step 5 of 6"));
    assert_eq!(page.count("Runtime.exceptionThrown"), 0);
}

#[test]
#[ignore = "needs Chromium"]
fn every_report_works_offline_in_a_narrow_browser() {
    for (line, input, last_move) in [
        ("compare", "413726580", "Move 8 of 8: R"),
        ("river wolf-goat-cabbage", "", "Move 7 of 7: goat over"),
        ("maze -", "S.#G\n#...", "Move 5 of 5: U"),
    ] {
        let page = &mut open(line, input, 320);
        tab_to(page, "#solution input");
        page.press("End");
        assert_eq!(caption(page, "#solution"), last_move);
        tab_to(page, "#search input");
        page.press("End");
        let overflow =
            "document.documentElement.scrollWidth - document.documentElement.clientWidth";
        assert_eq!(page.evaluate(overflow), 0, "{line}");
        assert_eq!(page.count("Network.requestWillBeSent"), 1, "{line} loads only itself");
        assert_eq!(page.count("Runtime.exceptionThrown"), 0, "{line}");
    }
}
