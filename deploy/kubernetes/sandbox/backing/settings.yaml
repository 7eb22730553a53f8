# The stand-in for core banking.
listen: :8080
insecure_no_auth: true
bank: builtin:novabank
