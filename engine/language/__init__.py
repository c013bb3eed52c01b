"""Text in the reader's language: gettext catalogues, placeholders, numbers and units."""
