"""The Chinese edition, which is generated from the English source and gettext catalogues."""
