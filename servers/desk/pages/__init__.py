"""A module for each page. A page is a function of the book and the address, and gives what its template shows."""
