"""The running daemon: the server, the render loop, and the tasks that look after each part."""
