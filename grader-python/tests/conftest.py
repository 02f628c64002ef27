import os

# Reports must not depend on whether this machine has the vision model.
os.environ["PLUMBLINE_SIGHT"] = "off"
