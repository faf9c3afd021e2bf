"""Does a request adjust what is showing (FOLLOWUP), or ask for something else (NEW)?"""
