# Customers of the stand-in core-banking server.
