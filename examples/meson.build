executable('main_job', 'main_job.c', dependencies: hil_dep)
