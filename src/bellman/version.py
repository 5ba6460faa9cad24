"""The release. The build reads it here, before the package is installed."""

VERSION = "0.1.0"
