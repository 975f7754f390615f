- id: warehouse-check
  name: Check kernel-tuning files
  description: Stops a commit that adds a defect, makes a size slower, or has a file that cannot be read.
  entry: warehouse check
  args: [HEAD]
  language: python
  files: (?i)\.(ya?ml|json|csv|log|txt)(\.gz)?$
  pass_filenames: false
