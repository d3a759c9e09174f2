slurmdir = $(pkgdatadir)/slurm
dist_slurm_SCRIPTS = slurm/merge.sbatch slurm/shard.sbatch slurm/submit
