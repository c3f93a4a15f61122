"""The web front end: the page, the widget, and the server and stores behind them."""
