slurmdir = $(pkgdatadir)/slurm
dist_slurm_SCRIPTS = slurm/submit
dist_slurm_DATA = slurm/merge.sbatch slurm/shard.sbatch
