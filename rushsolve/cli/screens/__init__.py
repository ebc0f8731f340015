"""Private. The full screen of `play` and `animate`: its pages, and the app that shows them."""
