model: centred-profile
licence: MIT
