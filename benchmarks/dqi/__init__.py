"""Train the default DQI model and measure it. Each script takes the data folder, and reads the tagger's output from
the workspace that HUSTINGS_HOME names, into which `hustings run DATA/corpora` has loaded the speeches."""
