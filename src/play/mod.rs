//! A puzzle played in a browser.
