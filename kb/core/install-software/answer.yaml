area: software
related: [modules, conda-environments, containers, contact-support]
errors:
  - is not in the sudoers file
  - is not allowed to run sudo on
  - Could not open lock file /var/lib/dpkg/lock
  - This command has to be run with superuser privileges
  - You need to be root to perform this command
  - "cannot create regular file '/usr/local/"
  - "cannot create directory '/usr/local/"
  - "ld: cannot find -l"
keywords: [sudo, root, apt, apt-get, yum, dnf, make install, ./configure, --prefix, cmake, CMAKE_INSTALL_PREFIX, Spack, EasyBuild]
