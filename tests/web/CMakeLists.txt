# The browser client's tests.
