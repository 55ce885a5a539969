"""The one owner of the table: requests go in, records come out."""
