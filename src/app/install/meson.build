# What `meson install` puts beside the program.
datadir = get_option('datadir')
root = meson.project_source_root()

foreach folder : ['maps', 'triggers']
  install_subdir(root / folder, install_dir: datadir / 'wend')
endforeach
install_subdir(root / 'docs', install_dir: datadir / 'doc/wend')
install_data(root / 'README.md', root / 'CHANGELOG.md', install_dir: datadir / 'doc/wend')

install_data('wend.bash', rename: 'wend', install_dir: datadir / 'bash-completion/completions')
install_data('wend.zsh', rename: '_wend', install_dir: datadir / 'zsh/site-functions')

# The page is made from the program's own --help, so a cross build has none.
manual = []
if meson.can_run_host_binaries()
  manual = custom_target(
    input: ['manual.py', 'wend.1.in'],
    output: 'wend.1',
    command: [python, '@INPUT@', wend],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
