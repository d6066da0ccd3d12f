"""What is written: sheets, their format, their pages and their library."""
