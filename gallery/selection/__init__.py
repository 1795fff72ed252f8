"""A visitor's own choice of works. It lives in a cookie or a link, and the server stores nothing."""
