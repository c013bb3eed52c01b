"""Tables and queries. Every query takes the transaction that it runs in."""
