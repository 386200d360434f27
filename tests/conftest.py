import os

from hypothesis import settings

from tabletop_tools import parallel

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already run side by side
parallel.collect_rarely()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
