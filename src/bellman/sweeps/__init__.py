"""Makes a study's runs on cores or a cluster. The browser never imports this."""
