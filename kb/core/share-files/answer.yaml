area: storage
related: [where-to-store, link-shared-folder, transfer-files, secrets-and-privacy]
errors:
  - "chgrp: changing group of"
  - "chmod: changing permissions of"
keywords: [chmod, chgrp, chown, setfacl, getfacl, ACL, umask, setgid, namei, newgrp]
