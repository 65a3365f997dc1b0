# The RPATH names system folders on purpose: it keeps LD_LIBRARY_PATH from swapping libraries.
%global __brp_check_rpaths %{nil}

Name:           hpchelp
Version:        0.1.0
Release:        1%{?dist}
Summary:        Help desk on an HPC cluster's login node
License:        MIT
Source0:        %{name}-%{version}.tar.gz

# On RHEL these need the CRB (PowerTools) and EPEL repositories.
BuildRequires:  gcc make gettext glibc-devel pkgconf-pkg-config
BuildRequires:  sqlite-devel libicu-devel jansson-devel pcre2-devel readline-devel
BuildRequires:  libyaml-devel cmark-devel libxml2-devel libcurl-devel

%description
hpchelp answers questions about a Slurm or PBS cluster in Spanish, Portuguese,
Slovak, French, English and Japanese. It looks at the user's own jobs, quota
and logs, and prints the command that fixes a problem. It never runs one.

%prep
%setup -q

%build
%set_build_flags
# Shared libraries, so that the system's security updates reach hpchelp.
%make_build STATIC=

%install
%make_install STATIC= PREFIX=%{_prefix}
rm -r %{buildroot}%{_datadir}/hpchelp/manifest %{buildroot}%{_datadir}/modulefiles
rm %{buildroot}%{_datadir}/doc/hpchelp/LICENSE
mkdir -p %{buildroot}%{_datadir}/fish/vendor_conf.d
mv %{buildroot}%{_sysconfdir}/profile.d/hpchelp.fish %{buildroot}%{_datadir}/fish/vendor_conf.d/

%check
build/bin/hpchelp --no-probe --db build/share/hpchelp/core.db why is my job waiting

%files
%license LICENSE
%doc %{_datadir}/doc/hpchelp
%config(noreplace) %{_sysconfdir}/profile.d/hpchelp.*
%{_bindir}/hpchelp
%{_bindir}/hpchelp-admin
%{_prefix}/libexec/hpchelp-net
%{_datadir}/hpchelp
%{_datadir}/bash-completion
%{_datadir}/fish
%{_datadir}/zsh
%{_mandir}/man[15]/hpchelp*

%changelog
* Fri Dec 25 2026 The hpchelp maintainers - 0.1.0-1
- First release.
